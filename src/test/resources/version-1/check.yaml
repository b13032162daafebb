version: 1
server: notes
tools: {include: [put, get]}
steps:
  - name: Written
    call: put
    with: {name: "n-${random}", in: "${tmp}", size: 1e2, country: "no", literal: "$${x}"}
    expect:
      text: done
      contains: [do, ne]
      matches: "^d"
      json: {"content[*].type": text}
    save: {id: structuredContent.id}
cleanup:
  - call: get
    with: {id: "${id}"}
    expect: {error: true}
