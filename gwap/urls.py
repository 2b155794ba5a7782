from django.urls import include, path
from django.views.decorators.cache import cache_page
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from gwap import languages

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
    path("i18n/setlang/", languages.set_language, name="set_language"),
    path("i18n/catalog.js", languages.catalog, name="javascript-catalog"),
]
