# Keeps two servers ready beside those that are allocated, up to 20 in all.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: shrapnel
spec:
  fleetName: shrapnel
  policy:
    type: Buffer
    buffer:
      bufferSize: 2
      minReplicas: 2
      maxReplicas: 20
