"""One module a version, named `v0001_subject`. A released one never changes."""
