"""Settings of the pages."""

from techtrends.settings.base import Section


class UiSettings(Section):
    # Lead images load from the sites that host them, which then see each reader's address.
    remote_images: bool = False
