FROM python:3.13-slim

COPY . /src
RUN pip install --no-cache-dir --constraint /src/constraints.txt /src \
    && useradd --system --uid 10001 bowshot \
    && install --directory --owner bowshot --mode 0700 /data

USER bowshot
WORKDIR /data
ENV BOWSHOT_DATABASE=/data/bowshot.db
VOLUME /data
ENTRYPOINT ["bowshot"]
CMD ["run"]
