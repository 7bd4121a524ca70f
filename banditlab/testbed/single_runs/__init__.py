"""The runs behind an average: their spread, and one of them again."""
