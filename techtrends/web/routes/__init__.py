"""Every module here has a `blueprint`, which the app registers."""
