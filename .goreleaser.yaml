# goreleaser release --snapshot --clean    builds everything into dist/ and publishes nothing
version: 2
project_name: essence

builds:
  - main: ./cmd/essence
    env: [CGO_ENABLED=0]
    targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64, windows_amd64]
    flags: [-trimpath]
    tags: [timetzdata] # Windows has no time zone files for ESSENCE_TIMEZONE
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    wrap_in_directory: true
    files: [LICENSE, "*.md", docs]

nfpms:
  - formats: [deb]
    file_name_template: "{{ .ConventionalFileName }}"
    maintainer: The Essence authors
    description: |-
      Turns news feeds into a short daily paper
      Groups articles into stories, summarizes each in the outlets' own sentences,
      and shows how its facts changed.
    license: MIT
    section: web
    dependencies: [ca-certificates, passwd]
    recommends: [postgresql (>= 15)]
    contents:
      - src: packaging/essence.service
        dst: /usr/lib/systemd/system/essence.service
      - src: packaging/essence.env
        dst: /etc/essence/essence.env
        type: config|noreplace
        file_info:
          mode: 0600 # it may hold passwords
      - src: LICENSE
        dst: /usr/share/doc/essence/copyright
      - src: docs
        dst: /usr/share/doc/essence/docs
        type: tree
    scripts:
      postinstall: packaging/postinstall.sh
      preremove: packaging/preremove.sh

checksum:
  name_template: checksums.txt
