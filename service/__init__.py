"""The station: where rules, vision and hardware meet."""
