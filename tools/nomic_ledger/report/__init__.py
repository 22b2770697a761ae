"""What happened, or would happen, as data that the terminal, pages, comments and the browser only draw."""
