# Finds a server for one player: a running match that has room, or else a ready server. Use `kubectl create`.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  selectors:
    - matchLabels:
        agones.dev/fleet: shrapnel
      gameServerState: Allocated
      lists:
        players:
          minAvailable: 1
    - matchLabels:
        agones.dev/fleet: shrapnel
      gameServerState: Ready
