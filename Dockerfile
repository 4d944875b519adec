FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/devils-dice \
    && /opt/devils-dice/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home dice && install -d -o dice -g dice -m 700 /data
COPY --from=build /opt/devils-dice /opt/devils-dice
ENV PATH=/opt/devils-dice/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    DEVILS_DICE_DATABASE_URL=sqlite:////data/games.db
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=12s --start-period=30s \
    CMD ["python", "-c", "import httpx; httpx.get('http://127.0.0.1:8000/health', timeout=11, trust_env=False).raise_for_status()"]
CMD ["devils-dice", "serve", "--host", "0.0.0.0"]
