"""Series over time: buckets, coverage, popularity, growth and spikes."""
