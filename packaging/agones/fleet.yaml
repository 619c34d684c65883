# Dedicated servers, one match in each pod. docs/fleet.md explains how to run them.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: shrapnel
spec:
  replicas: 2
  template:
    spec:
      ports:
        # The server advertises the port of this name. UDP carries the game, and TCP the browser client.
        - name: game
          portPolicy: Dynamic
          containerPort: 27777
          protocol: TCPUDP
      health:
        initialDelaySeconds: 15
        periodSeconds: 5
        failureThreshold: 3
      lists:
        # The server sets the capacity to sv_max_players. Keep this one at least as large.
        players:
          capacity: 32
      template:
        spec:
          containers:
            - name: shrapnel
              image: registry.example.com/shrapnel-server:0.1.0
              args: ["--agones"]
              # Any console variable can be set here, as SHRAPNEL_ and its name in capitals.
              env:
                - name: SHRAPNEL_SV_MAX_PLAYERS
                  value: "32"
                - name: SHRAPNEL_NET_LAN_DISCOVERY
                  value: "0"
              resources:
                requests:
                  cpu: 250m
                  memory: 128Mi
                limits:
                  memory: 512Mi
              securityContext:
                runAsNonRoot: true
                runAsUser: 65534
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities:
                  drop: ["ALL"]
              volumeMounts:
                - name: data
                  mountPath: /data
          volumes:
            - name: data
              emptyDir: {}
