# Settings. A server-side apply of this file leaves every other key as it is.
apiVersion: v1
kind: ConfigMap
metadata:
  name: ebb-config
  namespace: ebb-system
data:
  tools-image: ebb://tools
