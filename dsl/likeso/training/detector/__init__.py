"""The detector network: its module, data, training and export."""
