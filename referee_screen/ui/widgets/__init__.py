"""General widgets, layouts, parsers of typed text, and the theme. None of them sees a campaign."""
