# The most memory that entries take.
size: 16Mi
