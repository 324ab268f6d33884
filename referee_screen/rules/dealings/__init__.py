"""The party's dealings with people: talk, errands and promises; what follows after every rule; and prep of them."""
