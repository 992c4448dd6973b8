"""Everything that the station keeps on disk: the journal, its backups and the rolls' pictures."""
