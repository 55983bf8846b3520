storage: ./storage
auth:
  htpasswd:
    file: ./htpasswd
web:
  title: Depot packages
  gravatar: false
uplinks: {}
packages:
  "**":
    access: $all
    publish: $authenticated
