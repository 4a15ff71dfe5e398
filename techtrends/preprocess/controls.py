"""Characters that a terminal or a chat would obey, and not show."""

import re

# Controls, and the marks that turn the direction of what follows.
CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
