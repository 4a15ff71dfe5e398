"""Activity modules, workflows and suggestions."""
