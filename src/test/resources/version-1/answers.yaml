version: 1
elicitation:
  - when: Who
    content: {name: Ada, adult: true}
    force: true
  - action: decline
    repeat: true
sampling:
  - when: Oslo
    text: yes
    model: small
    use:
      - tool: weather
        with: {city: Oslo}
  - refuse: true
