# This file is yours. The engine's settings for the site are in the file that it inherits.
INHERIT: tools/nomic_ledger/site/theme/base.yml

# The site's public address, for the feed and the "not found" page. NOMIC_SITE_URL sets it too.
# site_url: https://OWNER.github.io/REPOSITORY/

# Where the forms send a move, until the game is attached to a forge.
# repo_url: https://github.com/OWNER/REPOSITORY
