"""The app: a web server on this computer alone, and the page in `static/` that talks to it."""
