"""The app: the page as static files, with the engine inside it."""
