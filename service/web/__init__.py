"""The HTTP API and the page's files. Runs on the web loop, and changes nothing except through the writer."""
