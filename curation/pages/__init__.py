"""The pages under /desk/. They only read: their forms are sent to the API."""
