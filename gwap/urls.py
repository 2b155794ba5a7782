from django.urls import include, path
from django.views.decorators.cache import cache_page
from django.views.i18n import JavaScriptCatalog
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

# Anyone may ask for it, and it takes a tenth of a second to make.
schema = cache_page(3600, cache="process")(SpectacularAPIView.as_view())
docs = SpectacularSwaggerSplitView.as_view(url_name="api-schema", template_name="api_docs.html")

urlpatterns = [
    # The games come first, because most requests are theirs.
    path("", include("games.urls")),
    path("", include("studies.urls")),
    path("", include("classes.urls")),
    path("", include("scoring.urls")),
    path("", include("corpus.urls")),
    path("", include("curation.urls")),
    path("", include("accounts.urls")),
    path("accounts/", include("allauth.urls")),
    path("api/schema/", schema, name="api-schema"),
    path("api/docs/", docs, name="api-docs"),
    path("i18n/", include("django.conf.urls.i18n")),
    path("i18n/catalog.js", JavaScriptCatalog.as_view(), name="javascript-catalog"),
]
