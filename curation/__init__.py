"""The curators' side: uploads, progress, review and releases."""
