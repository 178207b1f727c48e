format: 1
products:
  - id: metallb
    words: [metallb, metallb's]
    related_words: [metallb-speaker]
    programs: [metallb]
    images: [metallb/speaker, metallb/controller]
    namespaces: [metallb]
    ports:
      - {purpose: memberlist, port: 7946}
      - {purpose: memberlist, protocol: udp, port: 7946}
    advice:
      terms:
        METALLB_NAMESPACE: {namespace_of: [metallb-speaker, metallb-controller, speaker], any: metallb-system}
    public:
      domains: [metallb.io, universe.tf]
