"""Times every page, API call and command, on a small site and on a large one."""
