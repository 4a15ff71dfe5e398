"""The stages of build and update, the process pool and the workers."""
