"""What a WSGI server loads."""

import logging

from techtrends.web.app import create_app, warm_up

logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
application = create_app()
warm_up(application)
