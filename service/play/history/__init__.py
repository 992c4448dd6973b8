"""Past games: results, records across evenings, fairness, import and export."""
