"""What an operator does: up, import, export, backup, restore, remove and label."""
