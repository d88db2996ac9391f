"""The store on Redis Streams, which any number of nodes can share."""
