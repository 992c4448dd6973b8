"""The types that the API sends and receives. Their names and fields are public."""
