"""Programs that treat rows in different ways: conditions, fallbacks and look-up tables."""
