from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

SMALLEST_BYTES = 2_000


class CompressionMiddleware(GZipMiddleware):
    """Leaves alone what fits a packet or two anyway, such as most answers, and zip files."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_small = isinstance(response, HttpResponse) and len(response.content) < SMALLEST_BYTES
        if is_small or response.get("Content-Type") == "application/zip":
            return response
        return super().process_response(request, response)
