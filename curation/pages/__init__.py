"""The pages under /desk/. Studies aside, they only read: their forms are sent to the API."""
