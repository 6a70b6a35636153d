# The Slack app's manifest. Put your server's address in `request_url`; see docs/slack.md.
display_information:
  name: Countersign
  description: Accept or decline what AI agents ask to do.
features:
  bot_user:
    display_name: Countersign
oauth_config:
  scopes:
    bot:
      - chat:write
      # These two are only for `match_email`.
      - users:read
      - users:read.email
settings:
  interactivity:
    is_enabled: true
    request_url: https://countersign.example.com/v1/slack/interactions
  org_deploy_enabled: false
  socket_mode_enabled: false
  token_rotation_enabled: false
