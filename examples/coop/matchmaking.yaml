# Weights and limits of matchmaking. Changes apply while the lobby runs. See docs/reference/matchmaking.md.
rating: { weight: 4, limit: 200, widen: 20, cap: 1000 }
disconnect-rate: 2

modes:
  dungeon:
    # A mix of roles counts for more than an even rating, and is required at first.
    rating: 2
    roles: { weight: 3, minimum: 0.5, widen: 0.05 }

regions:
  eu:
    country: 2
    distance: { limit: 1500, widen: 100, cap: 5000 }
  oceania:
    # Players are few and far apart.
    rtt: { limit: 150, cap: 300 }
    modes:
      dungeon:
        rating: { limit: 400, cap: none }
