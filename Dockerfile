FROM golang:1.26-alpine AS build
ARG VERSION=devel
# The official image would refuse a go.mod that asks for a later patch release than its own.
ENV CGO_ENABLED=0 GOTOOLCHAIN=auto
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN go build -trimpath -ldflags "-s -w -X main.version=${VERSION}" -o /essence ./cmd/essence

# The image holds no Postgres: give it DATABASE_URL.
FROM alpine:3.22
RUN apk add --no-cache ca-certificates tzdata && adduser -D -H -u 10001 essence
COPY --from=build /essence /usr/local/bin/essence
USER 10001:10001
ENV ESSENCE_LISTEN=0.0.0.0:8080
EXPOSE 8080
ENTRYPOINT ["essence"]
CMD ["serve"]
