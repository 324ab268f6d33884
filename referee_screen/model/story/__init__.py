"""What ties the city together: people, leads and news, the rows that they are made from, and the referee's pages."""
