from nomic_ledger.game.rules.layout import unwrapped as unwrapped
