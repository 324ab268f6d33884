"""The frozen records that make up a campaign."""
