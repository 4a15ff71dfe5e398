"""Cuts the gazetteer of jobs from GeoNames."""
