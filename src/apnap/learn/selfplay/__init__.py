"""Games of an agent against itself, stored as Parquet shards. It needs the extra `learn`."""
