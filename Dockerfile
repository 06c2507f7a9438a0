FROM python:3.13-slim

COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt "/source[postgres]" \
    && useradd --uid 10001 forty-thieves \
    && install --directory --owner forty-thieves --mode 700 /data

USER 10001
WORKDIR /data
VOLUME /data
ENTRYPOINT ["forty-thieves"]
CMD ["run"]
