# How Moot reviews this repository. Every key is optional, and flags win over them.
# A change is reviewed under its base's copy of this file, so commit it first.
# Patterns start at the repository's root. Put one that starts with * in quotes.

# One of each person's saved councils. Share one with `moot councils export`.
# council: Review

# The least severity that fails a review: critical, high, medium, low, note or none.
# failOn: high

# Changed files to summarise instead of reading. Lock and generated files already are.
# skip:
#   - "*.snap"
#   - docs/api

# What no member may read. Secret files are withheld in any case.
# exclude:
#   - customers

# Commands to run on the code, in the sandbox and offline.
# checks:
#   - npm test

# What to look at above all.
# focus: Money is in whole cents, and no request may charge twice.

# What to bear in mind in some files. AGENTS.md, CLAUDE.md and REVIEW.md are sent too.
# instructions:
#   src/api: Every handler checks who is calling.
#   "*.sql": A migration must not lock a large table.

# False findings to set aside, for as long as the quoted code stays.
# dismissals:
#   - file: src/cart.js
#     quote: "return price * quantity;"
#     reason: The caller has checked the quantity.
