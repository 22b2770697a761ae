from nomic_ledger.report.wording import change_in_words as change_in_words
from nomic_ledger.report.wording import rule_diff as rule_diff
