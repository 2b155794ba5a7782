from rest_framework.routers import SimpleRouter

from curation.api import exports

PROJECT = r"projects/(?P<slug>[-\w]+)"

router = SimpleRouter()
router.register(f"{PROJECT}/exports", exports.Exports, "api-export")

urlpatterns = router.urls
