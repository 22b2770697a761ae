"""A module for each address of the site, and what those modules share."""
