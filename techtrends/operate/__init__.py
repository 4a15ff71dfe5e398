"""What an operator does: up, import, backup, restore, remove and label."""
