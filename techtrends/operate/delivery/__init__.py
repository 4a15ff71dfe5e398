"""Telling a watch's receivers: their addresses, the message for each, and sending with retries."""
