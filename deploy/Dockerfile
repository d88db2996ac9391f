# From the root of a clone: docker build -f deploy/Dockerfile -t tirada .

FROM python:3.11-slim AS build
COPY . /source
# The build fetches a Node of its own for the page, which stays behind in this stage.
RUN python -m venv /opt/tirada && /opt/tirada/bin/pip install --no-cache-dir /source

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home tirada && install -d -o tirada -m 700 /var/lib/tirada
COPY --from=build /opt/tirada /opt/tirada
# Without TIRADA_REDIS, tables are kept in SQLite in /var/lib/tirada: mount a volume there.
ENV PATH=/opt/tirada/bin:$PATH XDG_DATA_HOME=/var/lib TIRADA_HOST=0.0.0.0
USER 10001
EXPOSE 8642
HEALTHCHECK --interval=10s --start-period=20s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8642/healthz')"]
ENTRYPOINT ["tirada"]
CMD ["serve"]
