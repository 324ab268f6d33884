"""The data model: the immutable records that make up a campaign, and the changes made to them."""
